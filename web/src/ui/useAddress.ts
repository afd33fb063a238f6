import { useEffect, useState } from "preact/hooks";
import { settings } from "../host/settings";
import { serverReach } from "../host/tables";
import type { ServerInfo } from "../host/types";

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;

/** All the codes on a sheet of cards wait for one request. */
let asking: Promise<ServerInfo> | undefined;

/** The page's address as other devices reach it, and whether they can at all. */
export function useAddress(): { address: string; closed: boolean } {
  const here = location.origin + location.pathname;
  const [found, setFound] = useState({ address: here, closed: false });
  useEffect(() => {
    if (!settings.server || !LOOPBACK.test(location.hostname)) return;
    asking ??= serverReach().finally(() => (asking = undefined));
    asking.then(
      ({ addresses, loopback_only }) =>
        setFound({ address: addresses[0] ?? here, closed: loopback_only && !addresses.length }),
      console.warn,
    );
  }, []);
  return found;
}
