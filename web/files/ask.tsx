import type { ReactNode } from "react";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { showOverlay } from "../widgets/overlays";

/**
 * A question in a dialog. `answers` are its buttons, of which the last is the primary one. It gives
 * the one chosen, with the values of any fields in `body`, or null for Cancel.
 */
export function ask<const Answer extends string>(
  title: string,
  body: ReactNode,
  answers: (Answer | false)[],
): Promise<{ answer: Answer; fields: Record<string, string | undefined> } | null> {
  const offered = answers.filter((answer) => answer !== false);
  return new Promise((resolve) => {
    showOverlay((close) => {
      const cancel = () => {
        close();
        resolve(null);
      };
      const choose = (answer: Answer, form: HTMLFormElement | null) => {
        if (!form?.reportValidity()) return;
        close();
        resolve({
          answer,
          fields: Object.fromEntries(new FormData(form)) as Record<string, string>,
        });
      };
      return (
        <Dialog title={title} className="question" onClose={cancel}>
          <form onSubmit={(event) => event.preventDefault()}>
            {body}
            <footer>
              <Button onClick={cancel}>Cancel</Button>
              {offered.map((answer) => (
                <Button
                  key={answer}
                  primary={answer === offered.at(-1)}
                  type={answer === offered.at(-1) ? "submit" : "button"}
                  onClick={(event) => {
                    event.preventDefault();
                    choose(answer, event.currentTarget.form);
                  }}
                >
                  {answer}
                </Button>
              ))}
            </footer>
          </form>
        </Dialog>
      );
    });
  });
}

export function NameField({ label = "Name", value }: { label?: string; value: string }) {
  return (
    <label className="stacked">
      {label}
      <input name="name" defaultValue={value} required pattern=".*\S.*" autoComplete="off" />
    </label>
  );
}
