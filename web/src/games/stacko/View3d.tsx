import { t } from "../../lib/texts";
import type { Stage } from "../../stage/stage";
import { StageView } from "../../stage/StageView";
import { IconButton } from "../../ui/Icon";
import type { BaseScene } from "./baseScene";
import { Finger } from "./Finger";

interface Props {
  levels: number;
  build: (stage: Stage) => () => void;
  /** The scene, once it is built. */
  base?: BaseScene;
}

/** The tower in 3D, with the way back from a close-up and the finger that shows the first pull. */
export function View3d({ levels, build, base }: Props) {
  const showing = base?.camera.showing.value;
  // Close up, the buttons that turn the camera would cover the block in hand.
  const close = showing === "part" || showing === "top";
  return (
    <>
      <StageView label={t("stacko.picture", { count: levels })} build={build} fixed={close}>
        {base && showing === "part" && (
          <IconButton icon="tower" label={t("stacko.whole-tower")} onClick={() => base.camera.showWhole()} />
        )}
      </StageView>
      {base && <Finger base={base} />}
    </>
  );
}
