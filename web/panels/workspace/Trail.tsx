import { ChevronRight, House } from "lucide-react";
import { Fragment } from "react";
import { IconButton, Button } from "../../widgets/Button";
import type { DropTargets } from "./dragging";
import { showFolder, TOP } from "./filing";
import { keyOf, type Item } from "./item";

/** The breadcrumbs from the top to the open folder. Going up chooses the folder that was left. */
export function Trail({ folders, dropOn }: { folders: Item[]; dropOn: DropTargets }) {
  const paths = folders.map(keyOf);
  return (
    <nav className="trail" aria-label="Folder">
      <IconButton
        icon={House}
        label={TOP}
        onClick={() => showFolder("", paths.slice(0, 1))}
        {...dropOn("")}
      />
      {folders.map((folder, index) => (
        <Fragment key={keyOf(folder)}>
          <ChevronRight />
          <Button
            aria-current={index === folders.length - 1 && "location"}
            title={folder.file}
            onClick={() => showFolder(keyOf(folder), paths.slice(index + 1, index + 2))}
            {...dropOn(keyOf(folder))}
          >
            <span className="clipped">{folder.name}</span>
          </Button>
        </Fragment>
      ))}
    </nav>
  );
}
