// The page that makes a class from a pasted list.

import { listenForCommands } from "../commands.js";
import { listenForSheets } from "../sheets.js";
import { previewList } from "./reading.js";

listenForSheets();
listenForCommands(null, () => {});
previewList(document.getElementById("reading"));
