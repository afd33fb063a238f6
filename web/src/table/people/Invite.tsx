import { useRef, useState } from "preact/hooks";
import type { View } from "../../host/types";
import { t } from "../../lib/texts";
import { Button } from "../../ui/Icon";
import { QrCode } from "../../ui/QrCode";
import { useAddress } from "../../ui/useAddress";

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
            {t("invite.loopback")} <code>--lan</code>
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
