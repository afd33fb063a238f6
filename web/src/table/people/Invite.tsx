import { useEffect, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { serverReach } from "../../host/tables";
import type { View } from "../../host/types";
import { t } from "../../lib/texts";
import { Button } from "../../ui/Icon";

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;

/** The page's address as other devices reach it, and whether they can at all. */
export function useAddress(): { address: string; closed: boolean } {
  const here = location.origin + location.pathname;
  const [found, setFound] = useState({ address: here, closed: false });
  useEffect(() => {
    if (!LOOPBACK.test(location.hostname)) return;
    serverReach().then(
      ({ addresses, loopback_only }) =>
        setFound({ address: addresses[0] ?? here, closed: loopback_only && !addresses.length }),
      console.warn,
    );
  }, []);
  return found;
}

export function QrCode({ text, label }: { text: string; label: string }) {
  const { data, size } = encode(text, { border: 4, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#000" />
    </svg>
  );
}

async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`, and only the old way works.
    return document.execCommand("copy");
  }
}

export function LinkField({ link, label }: { link: string; label: string }) {
  const [copied, setCopied] = useState<boolean>();
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="field">
      <input type="text" readOnly ref={field} value={link} aria-label={label} />
      <button aria-live="polite" onClick={() => field.current && void copy(field.current).then(setCopied)}>
        {t(copied === undefined ? "invite.copy" : copied ? "invite.copied" : "invite.copy-by-hand")}
      </button>
    </div>
  );
}

export function howToJoin(address: string): string {
  return t("invite.how", { address: address.replace(/^http:\/\/|\/$/g, "") });
}

export function spaced(code: string): string {
  return code.replace(/^.../, "$& ");
}

/** Opens the device's share sheet. Where there is none, or it fails, the link can be copied. */
function ShareLink({ link, text }: { link: string; text: string }) {
  const [canShare, setCanShare] = useState("share" in navigator);
  if (!canShare) return <LinkField link={link} label={t("invite.link")} />;
  const share = (): void =>
    void navigator
      .share({ title: "Teeter", text, url: link })
      // Closing the sheet without sending is an AbortError.
      .catch((error: unknown) => setCanShare(error instanceof DOMException && error.name === "AbortError"));
  return <Button class="primary" icon="open" label={t("invite.share")} onClick={share} />;
}

/** The three ways to a table: its QR code, its short code and its link. */
export function Invite({ view }: { view: View }) {
  const { address, closed } = useAddress();
  const link = `${address}#/table/${view.id}`;
  return (
    <section class="invite" aria-label={t("invite.title")}>
      {closed && (
        <p class="hint">
          <span>
            {t("invite.loopback")} <code>teeter serve --lan</code>
          </span>
        </p>
      )}
      <ShareLink link={link} text={t("invite.message", { game: t(`game.${view.game}`) })} />
      <QrCode text={link} label={t("invite.qr")} />
      <p>
        <span class="note">{howToJoin(address)}</span>
        <strong class="code">{spaced(view.code)}</strong>
      </p>
    </section>
  );
}
