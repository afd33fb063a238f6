/** A QR code that leads to one of the page's addresses. */
import { QrCode } from "../QrCode";
import { useAddress } from "../useAddress";

/** A denser code is too fine for a tablet's camera. */
const MOST_BYTES = 400;

/** If the whole link is too long, the code holds only its end, which the page's own scanner still reads. */
export function RouteCode({ route, label }: { route: string; label: string }) {
  const link = `${useAddress().address}#/${route}`;
  return <QrCode text={new TextEncoder().encode(link).length > MOST_BYTES ? `#/${route}` : link} label={label} />;
}
