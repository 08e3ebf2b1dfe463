// Runs before the rest of the page, and takes over from the note that index.html shows until then.
import { options } from "preact";

const note = document.getElementById("boot");
const { unfit } = document.documentElement.dataset;
// guard.js has told the player why. Half a page would only hide that.
if (unfit) throw new Error(`The page cannot start: ${unfit}`);

const { diffed } = options;
options.diffed = (vnode) => {
  if (note?.isConnected) note.remove();
  diffed?.(vnode);
};
