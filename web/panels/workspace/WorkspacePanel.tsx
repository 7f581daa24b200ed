import {
  ChevronDown,
  Folder,
  FolderPlus,
  FolderSearch,
  GitBranch,
  Import,
  TriangleAlert,
} from "lucide-react";
import { useEffect, useState, useSyncExternalStore, type KeyboardEvent } from "react";
import { useEngine, useQuery, useStatus } from "../../engine/hooks";
import { chooseFiles } from "../../files/transfer";
import { menuItems } from "../../shell/actions";
import { raiseIntent } from "../../shell/intents";
import { Button, IconButton } from "../../widgets/Button";
import { showContextMenu, type MenuItem } from "../../widgets/Menu";
import { Select } from "../../widgets/Select";
import { useStore } from "../../widgets/store";
import { SearchField } from "../../widgets/TextField";
import { tileAfterKey, TileCaption, useRenaming } from "../../widgets/tiles";
import { useVirtual } from "../../widgets/virtual";
import { useChoosing } from "./choosing";
import { startDrag, useDropTargets } from "./dragging";
import {
  chosenKeys,
  createFolder,
  importInto,
  openFolder,
  renameItem,
  showFolder,
  trailTo,
} from "./filing";
import { canMove, keyOf, nameOfAll, type Item } from "./item";
import { deedsOf, emptyTrash, sharedDeeds, supplyFiles } from "./items";
import { Picture } from "./Picture";
import { Trail } from "./Trail";
import "./workspace.css";

const kinds = {
  scene: "Scene",
  prefab: "Prefab",
  model: "Model",
  material: "Material",
  image: "Texture",
  folder: "Folder",
  draft: "Draft",
  trash: "Deleted",
};

const filters = [
  { value: "all", label: "Everything" },
  ...Object.entries(kinds).map(([value, one]) => ({
    value,
    label: value === "trash" ? "Trash" : `${one}s`,
  })),
];

const whenEmpty: Record<string, string> = {
  all: "Save the scene, or drop models and textures here.",
  inside: "Drag things onto this folder’s tile, or drop files here.",
  draft: "Unsaved changes wait here when you leave a scene.",
  trash: "The trash is empty.",
};

/** With Ctrl these cut, copy, duplicate and group objects, which a chosen tile is not. */
const SELECTION_KEYS = ["x", "c", "d", "g"];

const kindOf = (item: Item) => (item.variant_of === undefined ? kinds[item.kind] : "Variant");

function tooltipOf({ name, file, variant_of }: Item): string {
  const place = file && !file.startsWith(".firefly/") ? file : name;
  return variant_of === undefined ? place : `${place}\nVariant of ${variant_of}`;
}

/** By the path of each folder: how many things it shows. */
function countByFolder(items: Item[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { folder } of items) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return counts;
}

const countText = (count = 0) => (count === 1 ? "1 item" : count ? `${count} items` : "Empty");

/** The folder's own things, or with a search or a filter, the matches from every folder. */
function useShownItems(search: string, filter: string) {
  const engine = useEngine();
  const path = useStore(openFolder);
  useSyncExternalStore(engine.subscribe, () => engine.host.tabs.join());
  const query = { op: "assets", search, folders: true, other_tabs: engine.host.tabs };
  const found = useQuery<Item[]>(query, ["assets", "history"]);
  const isFlat = search !== "" || filter !== "all";
  const trail = isFlat ? [] : trailTo(path, found);
  const here = trail.at(-1)?.file ?? "";
  const items = found.filter(({ kind, folder }) =>
    filter === "all" ? kind !== "trash" && (isFlat || folder === here) : kind === filter,
  );
  return { found, items, trail, here, isFlat };
}

export function WorkspacePanel() {
  const engine = useEngine();
  const { ref, first, count, columns, frame, reveal } = useVirtual(108, 84);
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState("all");
  const { renaming, startRenaming, endRenaming } = useRenaming(ref);
  const openFile = useStatus((status) => status.scene.file);
  const { found, items, trail, here, isFlat } = useShownItems(search, filter);
  const { chosen, index, isChosen, choose, grasp } = useChoosing(items);
  const dropOn = useDropTargets(engine);
  const counts = countByFolder(found);
  const lacking = found.find(({ missing }) => missing.length);
  useEffect(() => reveal(0), [reveal, here]);
  useEffect(() => reveal(index), [reveal, index, here]);
  useEffect(() => {
    return openFolder.subscribe(() => {
      setSearch("");
      setFilter("all");
    });
  }, []);

  const { workspace } = engine.storage;
  const attempt = (work: Promise<void>) => void work.catch(engine.report);

  const deeds = (subjects: Item[]): MenuItem[] => {
    const [only] = subjects;
    if (!only || subjects.length > 1) return sharedDeeds(engine, subjects);
    const show = () => showFolder(only.folder, [keyOf(only)]);
    const locate = { label: "Show in Folder", icon: FolderSearch, run: show };
    return [...deedsOf(engine, only, startRenaming), ...(isFlat && only.folder ? [locate] : [])];
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const next = items[tileAfterKey(event, index, items.length, columns)];
    const key = event.key === "Backspace" ? "delete" : event.key.toLowerCase();
    if (hasModifier && key === "arrowup" && here) showFolder(trail.at(-1)?.folder ?? "", [here]);
    else if (hasModifier && key === "a" && !event.altKey) chosenKeys.set(items.map(keyOf));
    else if (hasModifier && chosen.length && SELECTION_KEYS.includes(key))
      engine.notify({
        level: "info",
        text: "To file things, drag them onto a folder, or press M.",
      });
    else if (next) choose(next, { shiftKey: event.shiftKey, ctrlKey: false, metaKey: false });
    else if (!["enter", "f2", "delete", "m"].includes(key) || (hasModifier && key === "m")) return;
    else if (key === "enter" && (chosen.length === 1 || chosen[0]?.kind === "trash"))
      deeds(chosen)[0]?.run?.();
    else if (chosen.length)
      deeds(chosen)
        .find(({ shortcut }) => shortcut?.toLowerCase() === key)
        ?.run?.();
    event.preventDefault();
  };

  const drawTile = (item: Item, offset: number) => {
    const key = keyOf(item);
    const isOpen = item.kind === "scene" && item.file === openFile;
    const isFolder = item.kind === "folder";
    const note = isFolder && !search ? countText(counts.get(key)) : kindOf(item);
    return (
      <div
        key={key}
        id={`workspace-item-${first + offset}`}
        className={isFolder ? "tile folder" : "tile"}
        role="option"
        aria-label={`${item.name}, ${kindOf(item)}`}
        aria-selected={isChosen(item)}
        aria-current={isOpen}
        title={tooltipOf(item)}
        draggable={canMove(item) && !renaming}
        onDragStart={(event) => startDrag(event, grasp(item))}
        onClick={(event) => choose(item, event)}
        onDoubleClick={({ shiftKey, ctrlKey, metaKey }) =>
          renaming || shiftKey || ctrlKey || metaKey || deeds([item])[0]?.run?.()
        }
        onContextMenu={(event) => {
          const subjects = grasp(item);
          showContextMenu(event, nameOfAll(subjects), deeds(subjects));
        }}
        {...(isFolder && dropOn(key))}
      >
        <Picture item={item} />
        {item.missing.length > 0 && <TriangleAlert className="badge" />}
        {item.variant_of !== undefined && <GitBranch className="badge variant" />}
        <TileCaption
          name={item.name}
          note={isOpen ? "Open scene" : note}
          isRenaming={renaming && item === chosen[0]}
          onRename={(name) => renameItem(engine, item, name)}
          onDone={endRenaming}
        />
      </div>
    );
  };

  return (
    <div className="panel workspace">
      <div className="panel-bar">
        <Button
          icon={Folder}
          aria-label={`Workspace ${workspace.name}`}
          title={workspace.location}
          onClick={() => raiseIntent(engine, "file.workspaces")}
        >
          <span className="clipped">{workspace.name}</span>
          <ChevronDown />
        </Button>
        {trail.length > 0 && <Trail folders={trail} dropOn={dropOn} />}
        <Select label="Show" value={filter} options={filters} onChange={setFilter} />
        <SearchField label="Search the workspace" value={search} onChange={setSearch} />
        {lacking && (
          <div className="alert">
            <TriangleAlert />
            <span className="clipped" title={lacking.missing.join("\n")}>
              {lacking.name} lacks {lacking.missing.join(", ")}
            </span>
            <Button onClick={() => attempt(supplyFiles(engine))}>Supply…</Button>
          </div>
        )}
        {filter === "trash" && (
          <Button disabled={items.length === 0} onClick={() => attempt(emptyTrash(engine))}>
            Empty Trash…
          </Button>
        )}
        <IconButton
          icon={FolderPlus}
          label="New Folder"
          onClick={() => attempt(createFolder(engine))}
        />
        <IconButton
          icon={Import}
          label="Add files to the workspace"
          onClick={() =>
            attempt(
              chooseFiles({ multiple: true }).then((files) => importInto(engine, files, here)),
            )
          }
        />
      </div>
      <div
        ref={ref}
        className="scroll list"
        role="listbox"
        aria-label="Workspace"
        aria-activedescendant={index < 0 ? undefined : `workspace-item-${index}`}
        aria-multiselectable
        tabIndex={0}
        {...(here && dropOn(here))}
        onKeyDown={onKeyDown}
        onContextMenu={(event) => {
          const isByKey = event.button !== 2 && chosen.length > 0;
          showContextMenu(event, "Workspace", isByKey ? deeds(chosen) : menuItems(engine, "File"));
        }}
      >
        <div style={frame(items.length)}>{items.slice(first, first + count).map(drawTile)}</div>
        {items.length === 0 && (
          <p className="empty">
            {search
              ? "Nothing has such a name."
              : (whenEmpty[here ? "inside" : filter] ?? "There are none yet.")}
          </p>
        )}
      </div>
    </div>
  );
}
