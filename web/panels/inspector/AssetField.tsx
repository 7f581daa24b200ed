import { ChevronDown, Upload } from "lucide-react";
import { useState, type DragEvent } from "react";
import { useEngine } from "../../engine/hooks";
import type { DroppedFile, Id } from "../../engine/types";
import { chooseFiles, namedFiles } from "../../files/transfer";
import { showChooser, type Choice } from "../../widgets/Chooser";
import { carriesAsset, droppedAsset } from "../../widgets/drag";
import { Thumbnail } from "../../widgets/Thumbnail";
import { assetChoices, hasThumbnail } from "./choices";
import type { AssetKind } from "./types";

interface AssetFieldProps {
  label: string;
  kind: AssetKind;
  value: Id | null;
  /** Null for mixed values. */
  text: string | null;
  onChange: (id: Id | null) => void;
  /** Offered before the assets. */
  extra?: Choice[];
}

const IMAGE_TYPES = ".png,.jpg,.jpeg,.webp,.gif,.bmp,.tga,.tif,.tiff,.dds,.hdr,.exr,.ktx2";

/** A slot that takes an asset from a list or from a drag, and an image from a file too. */
export function AssetField({ label, kind, value, text, onChange, extra = [] }: AssetFieldProps) {
  const engine = useEngine();
  const [isOver, setOver] = useState(false);

  const importImage = (files: DroppedFile[]) =>
    engine
      .importFiles(files, { place: false, pictures: true })
      .then(([id]) => id && onChange(id), engine.report);
  const browse = () =>
    void chooseFiles({ accept: IMAGE_TYPES }).then((files) => files[0] && importImage(files));

  const choices = (): Choice[] => [
    ...(kind === "mesh"
      ? []
      : [{ label: kind === "material" ? "Default" : "None", run: () => onChange(null) }]),
    ...(kind === "image" ? [{ label: "Import image…", picture: <Upload />, run: browse }] : []),
    ...extra,
    ...assetChoices(engine, kind, onChange),
  ];

  const accept = (event: DragEvent) => {
    const isImageFile = kind === "image" && event.dataTransfer.types.includes("Files");
    if (!isImageFile && !carriesAsset(event, kind)) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };

  return (
    <button
      className={isOver ? "asset-field over" : "asset-field"}
      aria-label={`${label}: ${text ?? "mixed"}`}
      aria-haspopup="listbox"
      onClick={(event) =>
        showChooser(`Choose the ${label.toLowerCase()}`, event.currentTarget, choices())
      }
      onDragOver={(event) => setOver(accept(event))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        if (!accept(event)) return;
        const asset = droppedAsset(event);
        if (asset) onChange(asset.id);
        else void importImage(namedFiles(event.dataTransfer.files));
      }}
    >
      {value && hasThumbnail(kind) && <Thumbnail id={value} />}
      <span className={value ? "grow" : "grow muted"}>{text ?? "Mixed"}</span>
      <ChevronDown className="muted" />
    </button>
  );
}
