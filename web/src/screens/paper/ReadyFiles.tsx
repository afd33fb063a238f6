/** What the static site offers to print: the files that `teeter site` made. */
import { downloadReady } from "../../host/print";
import { t } from "../../lib/texts";
import { BlockPicture, KitPicture, SheetPicture } from "./pictures";
import { PrintForm } from "./PrintForm";

export function ReadyFiles({ lang, paper }: { lang: string; paper: string }) {
  const file = (name: string) => async () => (await downloadReady(name)) ?? { refused: t("print.ready.missing") };
  return (
    <>
      <PrintForm name="kit" picture={<KitPicture />} make={file(`angles-kit-${lang}-${paper}.pdf`)} />
      <PrintForm name="sheet" picture={<SheetPicture />} make={file(`angles-worksheet-${lang}-${paper}.pdf`)} />
      <PrintForm name="block" picture={<BlockPicture />} make={file("angles-block.stl")} />
      <p class="note">{t("print.ready.more")}</p>
    </>
  );
}
