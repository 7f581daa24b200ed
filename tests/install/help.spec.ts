// The help, the man page and the shells' completions.
import { expect, test, type Shell } from "./shell";

const optionsOf = (sh: Shell, command: string) =>
  sh.words(`echo --help; firefly help ${command} | grep -oP '^  (-\\w, )?\\K--[\\w-]+' || true`);

test("every subcommand has help, whose examples work", ({ sh }) => {
  sh.write("furnish.jsonl", '{"op":"add","shape":"cube"}\n');
  sh.write("tiny.jsonl", '{"op":"set","field":"render","value":{"width":16,"height":12}}\n');
  sh.run(`cat tiny.jsonl furnish.jsonl | firefly run - --scene room.ffscene
    firefly convert room.ffscene chair.glb
    for k in 1 2; do firefly render room.ffscene -o room-$k.ffpart --engine trace --part $k/2; done
    ln -s /bin/true "$PREFIX/bin/xdg-open"`);

  expect(sh.commands()).toEqual(["convert", "edit", "info", "merge", "render", "run"]);
  for (const command of sh.commands()) {
    const help = sh.run(`firefly help ${command}`);
    expect(sh.run(`firefly ${command} --help`)).toBe(help);
    const examples = help.split("\nExamples:\n")[1].match(/^ {2}[^#].*/gm) ?? [];
    expect(examples, command).not.toEqual([]);
    for (const example of examples) {
      expect(example).toContain(`firefly ${command}`);
      if (command !== "edit") sh.run(example);
      else
        expect(sh.run(`exec 3< <(exec ${example}); read -ru 3 url; kill $!; echo "$url"`)).toMatch(
          /^http:/,
        );
    }
  }
  expect(sh.try("firefly help fly")).toMatchObject({ status: 2, stdout: "" });
  expect(sh.try("firefly help > /dev/full").status).toBe(1);
});

test("the man page is well formed, and has every option", ({ sh }) => {
  const page = '"$PREFIX/share/man/man1/firefly.1"';
  sh.run(`mandoc -T lint -W warning ${page}`);
  const text = sh.run(`mandoc -T ascii ${page} | sed 's/.\\x08//g'`);
  for (const command of sh.commands()) {
    expect(text).toContain(`firefly ${command} `);
    for (const option of optionsOf(sh, command))
      if (option !== "--help") expect(text).toMatch(new RegExp(`^ +(-\\w, )?${option}\\b`, "m"));
  }
  expect(sh.run('desktop-file-validate "$PREFIX/share/applications/firefly.desktop"')).toBe("");
});

/** Scripts that print what a shell offers at the end of $LINE. */
const completers = {
  bash: `set +e; source "$PREFIX/share/bash-completion/completions/firefly"
    read -ra COMP_WORDS <<<"\${LINE//=/ = }"
    [[ $LINE == *" " ]] && COMP_WORDS+=("")
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _firefly firefly "\${COMP_WORDS[-1]}"
    echo "\${COMPREPLY[@]}"`,
  fish: `fish --no-config -c 'set -p fish_function_path $__fish_data_dir/functions
    source $PREFIX/share/fish/vendor_completions.d/firefly.fish; complete -C $LINE' | cut -f 1`,
  zsh: 'zsh -f "$ROOT/tests/install/complete.zsh"',
};

for (const [shell, script] of Object.entries(completers))
  test(`${shell} completes subcommands, options, choices and files`, ({ sh }) => {
    sh.run("mkdir -p here/folder; cd here; touch a.glb a.txt sky.hdr");
    const offers = (line: string) =>
      sh
        .words(`cd here; export LINE='firefly ${line}'; ${script}`)
        .map((word) => word.replace(/^--\w+=(?=.)|[/=]$/g, ""));
    expect(offers("")).toEqual([...sh.commands(), "help"].sort());
    expect(offers("render --")).toEqual(optionsOf(sh, "render"));
    expect(offers("info ")).toEqual(["a.glb", "folder"]);
    expect(offers("edit ")).toEqual(["folder"]);
    expect(offers("render a.glb --engine=t")).toEqual(["trace"]);
    expect(offers("render a.glb --environment ")).toEqual(["folder", "none", "sky.hdr", "studio"]);
    expect(offers("render a.glb --samples ")).toEqual([]);
  });
