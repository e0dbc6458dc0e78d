// Restores work by a checkout, a task or a debug configuration. Each is shown as a plan first.

import vscode from "vscode";
import type { Reviews } from "../review";
import { plain } from "../window";
import { git } from "./git";

export async function checkOut(reviews: Reviews, folder: vscode.WorkspaceFolder, branch: string): Promise<void> {
  const repository = (await git())?.getRepository(folder.uri);
  if (!repository || branch.startsWith("-")) {
    warn(`The branch ${branch} cannot be checked out here.`);
    return;
  }
  const details = `In ${folder.uri.fsPath}, Git runs\n    git checkout ${branch}\nIt refuses if that would overwrite a change of yours.`;
  if (!(await reviews.approve({ question: plain(`Check out ${branch}?`), details }))) return;
  await repository.checkout(branch).catch((error: unknown) => {
    warn(`Git did not check out ${branch}. ${(error as { stderr?: string }).stderr ?? ""}`);
  });
}

export async function runTask(reviews: Reviews, folder: vscode.WorkspaceFolder, name: string): Promise<void> {
  const isHere = ({ scope }: vscode.Task): boolean => typeof scope !== "object" || scope.index === folder.index;
  const task = (await vscode.tasks.fetchTasks()).find((it) => it.name === name && isHere(it));
  if (!task) {
    warn(`There is no longer a task called ${name}.`);
    return;
  }
  const details = `The editor runs the task as it is defined now, after any tasks that it depends on:\n    ${commandOf(task)}`;
  if (await reviews.approve({ question: plain(`Run the task ${name}?`), details }))
    await vscode.tasks.executeTask(task);
}

export async function debug(reviews: Reviews, folder: vscode.WorkspaceFolder, name: string): Promise<void> {
  const all = vscode.workspace
    .getConfiguration("launch", folder)
    .get<vscode.DebugConfiguration[]>("configurations", []);
  const configuration = all.find((it) => it.name === name);
  if (!configuration) {
    warn(`launch.json has no configuration called ${name}.`);
    return;
  }
  const review = { question: plain(`Debug ${name}?`), details: JSON.stringify(configuration, undefined, 2) };
  if (await reviews.approve(review)) await vscode.debug.startDebugging(folder, configuration);
}

function commandOf({ execution, source }: vscode.Task): string {
  if (execution instanceof vscode.ProcessExecution) return [execution.process, ...execution.args].join(" ");
  if (!(execution instanceof vscode.ShellExecution)) return `A task of ${source} that has no command line`;
  const words = [execution.command ?? "", ...(execution.args ?? [])];
  return execution.commandLine ?? words.map((word) => (typeof word === "string" ? word : word.value)).join(" ");
}

function warn(sentence: string): void {
  void vscode.window.showWarningMessage(plain(sentence));
}
