import { ChevronDown, Folder, Import, TriangleAlert } from "lucide-react";
import { useEffect, useState, useSyncExternalStore, type KeyboardEvent } from "react";
import { useEngine, useQuery, useStatus } from "../../engine/hooks";
import { importChosen } from "../../files/dialogs";
import { menuItems } from "../../shell/actions";
import { raiseIntent } from "../../shell/intents";
import { Button, IconButton } from "../../widgets/Button";
import { startAssetDrag, type DraggedAsset } from "../../widgets/drag";
import { showContextMenu } from "../../widgets/Menu";
import { Select } from "../../widgets/Select";
import { SearchField } from "../../widgets/TextField";
import { tileAfterKey, TileCaption, useRenaming } from "../../widgets/tiles";
import { useVirtual } from "../../widgets/virtual";
import { deedsOf, emptyTrash, keyOf, subject, supplyFiles, type Item } from "./items";
import { Picture } from "./Picture";
import "./workspace.css";

const kinds = {
  scene: "Scene",
  prefab: "Prefab",
  model: "Model",
  material: "Material",
  image: "Texture",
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
  draft: "Unsaved changes wait here when you leave a scene.",
  trash: "The trash is empty.",
};

export function WorkspacePanel() {
  const engine = useEngine();
  const { ref, first, count, columns, frame, reveal } = useVirtual(108, 84);
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState("all");
  const [current, setCurrent] = useState<string | null>(null);
  const { renaming, startRenaming, endRenaming } = useRenaming(ref);
  const openFile = useStatus((status) => status.scene.file);
  useSyncExternalStore(engine.subscribe, () => engine.host.tabs.join());
  const found = useQuery<Item[]>({ op: "assets", search, other_tabs: engine.host.tabs }, [
    "assets",
    "history",
  ]);
  const items = found.filter(({ kind }) => (filter === "all" ? kind !== "trash" : kind === filter));
  const index = items.findIndex((item) => keyOf(item) === current);
  const lacking = found.find(({ missing }) => missing.length);
  useEffect(() => reveal(index), [reveal, index]);

  const { workspace } = engine.storage;
  const attempt = (work: Promise<void>) => void work.catch(engine.report);
  const deeds = (item: Item) => deedsOf(engine, item, startRenaming);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const next = items[tileAfterKey(event, index, items.length, columns)];
    const key = event.key === "Backspace" ? "Delete" : event.key;
    if (next) setCurrent(keyOf(next));
    else if (!["Enter", "F2", "Delete"].includes(key)) return;
    else if (items[index])
      deeds(items[index])
        .find(({ shortcut }) => key === "Enter" || key === shortcut)
        ?.run?.();
    event.preventDefault();
  };

  const drawTile = (item: Item, offset: number) => {
    const key = keyOf(item);
    const isOpen = item.kind === "scene" && item.file === openFile;
    return (
      <div
        key={key}
        id={`workspace-item-${first + offset}`}
        className="tile"
        role="option"
        aria-label={`${item.name}, ${kinds[item.kind]}`}
        aria-selected={key === current}
        aria-current={isOpen}
        title={(item.file?.startsWith(".firefly/") ? null : item.file) ?? item.name}
        draggable={(item.id !== null || item.kind === "scene") && !renaming}
        onDragStart={(event) => startAssetDrag(event, { kind: item.kind, id: key } as DraggedAsset)}
        onClick={() => setCurrent(key)}
        onDoubleClick={() => renaming || deeds(item)[0]?.run?.()}
        onContextMenu={(event) => {
          setCurrent(key);
          showContextMenu(event, item.name, deeds(item));
        }}
      >
        <Picture item={item} />
        {item.missing.length > 0 && <TriangleAlert className="badge" />}
        <TileCaption
          name={item.name}
          note={isOpen ? "Open scene" : kinds[item.kind]}
          isRenaming={renaming && key === current}
          onRename={(name) => engine.run({ op: "asset.rename", name, ...subject(item) })}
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
          icon={Import}
          label="Add files to the workspace"
          onClick={() => attempt(importChosen(engine, { multiple: true }, { place: false }))}
        />
      </div>
      <div
        ref={ref}
        className="scroll list"
        role="listbox"
        aria-label="Workspace"
        aria-activedescendant={index < 0 ? undefined : `workspace-item-${index}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onContextMenu={(event) => {
          const chosen = event.button !== 2 && items[index]; // by the menu key
          showContextMenu(event, "Workspace", chosen ? deeds(chosen) : menuItems(engine, "File"));
        }}
      >
        <div style={frame(items.length)}>{items.slice(first, first + count).map(drawTile)}</div>
        {items.length === 0 && (
          <p className="empty">
            {search ? "Nothing has such a name." : (whenEmpty[filter] ?? "There are none yet.")}
          </p>
        )}
      </div>
    </div>
  );
}
