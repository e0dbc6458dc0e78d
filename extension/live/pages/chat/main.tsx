// The chat with the local model. React sets every string as text, so nothing that the model writes becomes markup.

import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { BLANK, type ChatState, type Message } from "../../src/model/messages";
import { useFollowEnd } from "../follow-end";
import { Icon, type IconName } from "../icon";
import { Sentence } from "../sentence";

declare function acquireVsCodeApi(): { postMessage(message: Message): void };

const extension = acquireVsCodeApi();
const CONNECTIONS: Record<ChatState["connection"], [IconName, string]> = {
  untested: ["waiting", "Not tested"],
  testing: ["running", "Testing"],
  connected: ["succeeded", "Connected"],
  error: ["failed", "Error"],
};

function send(name: Message["do"], text = ""): void {
  extension.postMessage({ do: name, text });
}

function Button({ name, look, children }: { name: Message["do"]; look: string; children: string }): ReactNode {
  return (
    <button
      className={look}
      onClick={() => {
        send(name);
      }}
    >
      {children}
    </button>
  );
}

function Chat(): ReactNode {
  const [{ connection, problem, models, model, turns, reply }, setState] = useState(BLANK);
  const [text, setText] = useState("");
  const following = useFollowEnd<HTMLDivElement>();
  useEffect(() => {
    window.addEventListener("message", ({ data, origin }: MessageEvent<Partial<ChatState>>) => {
      if (origin === window.origin) setState((state) => ({ ...state, ...data }));
    });
    send("ready");
  }, []);

  function say(): void {
    if (reply !== null || !text.trim()) return;
    send("say", text);
    setText("");
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    say();
  }
  const [icon, words] = CONNECTIONS[connection];
  const shown = reply === null ? turns : [...turns, { role: "assistant", content: reply }];
  return (
    <main className="conversation">
      <h1 className="unseen">Local model</h1>
      <div className="buttons">
        <small className="activity" role="status">
          <Icon name={icon} />
          <span>{words}</span>
        </small>
        <Button name="test" look="link">
          Test and List Models
        </Button>
      </div>
      <select
        aria-label="Model"
        value={model}
        onChange={(event) => {
          send("choose", event.target.value);
        }}
      >
        {[...new Set([model, ...models])].map((name) => (
          <option key={name} value={name}>
            {name || "No model is chosen"}
          </option>
        ))}
      </select>
      <div className="chat" role="log" aria-label="Chat" aria-busy={reply !== null} tabIndex={0} {...following}>
        {shown.length === 0 && <p className="empty">This chat sees no file, and is gone when the window closes.</p>}
        {shown.map(({ role, content }, index) => (
          <div key={index} className={`entry ${role}`}>
            <b>{role === "user" ? "You" : "Model"}</b>
            <p>{content}</p>
          </div>
        ))}
      </div>
      <p role="alert" hidden={!problem}>
        <Sentence text={problem} />
      </p>
      <textarea
        aria-label="Message to the model"
        placeholder="Ask the local model"
        value={text}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setText(event.target.value);
        }}
      />
      <div className="buttons">
        <span className="activity" />
        {reply === null && turns.length > 0 && (
          <Button name="clear" look="secondary">
            Clear
          </Button>
        )}
        {reply === null ? (
          <button className="primary" disabled={!text.trim()} onClick={say}>
            Send
          </button>
        ) : (
          <Button name="stop" look="secondary">
            Stop
          </Button>
        )}
      </div>
    </main>
  );
}

const root = document.getElementById("root");
if (root) createRoot(root).render(<Chat />);
