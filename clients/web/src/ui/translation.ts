// A browser that translates the page puts nodes of its own in place of Preact's texts, and Preact
// goes on writing to the old ones. So an element whose content changes gets Preact's nodes back,
// and the browser translates them afresh. Every other element keeps its translation.
import { options, type VNode } from "preact";

/** Preact's fixed names for a node's parent, children and DOM. Its own add-ons rely on them. */
interface Drawn {
  type: VNode["type"] | null;
  props: unknown;
  __: Drawn | null;
  __k: (Drawn | null)[] | null;
  __e: Node | null;
}

const hooks = options as typeof options & { __c?(...commit: unknown[]): void };
const diffed = new Set<Drawn>();
/** Each element's nodes and texts, as Preact last drew them. */
const contents = new WeakMap<Node, unknown[]>();

const elementAt = (node: Drawn | null): Drawn | null =>
  node && typeof node.type !== "string" ? elementAt(node.__) : node;

const childrenOf = ({ __k }: Drawn): Drawn[] =>
  (__k ?? []).flatMap((child) =>
    typeof child?.type === "function" ? childrenOf(child) : (child ?? []),
  );

function putBack(element: Drawn): void {
  const [parent, children] = [element.__e as Node, childrenOf(element)];
  const own = new Set(children.map(({ __e }) => __e));
  for (const node of [...parent.childNodes]) if (!own.has(node)) node.remove();
  let next: Node | null = parent.firstChild;
  for (const { __e: node, type, props } of children) {
    if (!node) continue;
    // Neighbouring texts are joined before they are translated.
    if (!type && node.nodeValue !== `${props}`) node.nodeValue = `${props}`;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function mend(element: Drawn): void {
  const node = element.__e;
  if (!node) return;
  const before = contents.get(node);
  const now = childrenOf(element).flatMap(({ __e, type, props }) => (type ? __e : [__e, props]));
  contents.set(node, now);
  if (before && (before.length !== now.length || before.some((part, at) => part !== now[at])))
    putBack(element);
  // An element inside a sentence may have been replaced by a copy.
  for (let up = elementAt(element.__); up?.__e && !node.isConnected; up = elementAt(up.__))
    putBack(up);
}

export function withstandTranslation(): void {
  const { diffed: afterDiff, __c: afterCommit } = hooks;
  hooks.diffed = (vnode) => {
    const element = elementAt(vnode as unknown as Drawn);
    if (element) diffed.add(element);
    afterDiff?.(vnode);
  };
  hooks.__c = (...commit) => {
    for (const element of diffed) mend(element);
    diffed.clear();
    afterCommit?.(...commit);
  };
  // Preact may insert before a text that has been taken away. `putBack` then sets the order.
  const { insertBefore } = Node.prototype;
  Node.prototype.insertBefore = function <T extends Node>(node: T, next: Node | null): T {
    return insertBefore.call(this, node, next?.parentNode === this ? next : null) as T;
  };
}
