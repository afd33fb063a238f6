"""The service's host inside the page. It runs under Pyodide in a web worker, and keeps its tables in the browser."""

from teeter.device.host import Device

__all__ = ["Device"]
