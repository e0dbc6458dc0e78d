// The canvas's entry point. React sets every string as text, so nothing that an agent writes becomes markup.

import { createRoot } from "react-dom/client";
import { App } from "./app";
import { send } from "./host";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
send({ do: "ready" });
