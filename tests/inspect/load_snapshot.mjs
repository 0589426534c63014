// Usage: node load_snapshot.mjs LOADER_FOLDER SNAPSHOT
// Prints the nodes as DevTools' loader sees them, in JSON.
import { createReadStream } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, path] = process.argv.slice(2);
const { parse } = await import(pathToFileURL(`${folder}/node_modules/heap-snapshot-toolkit/index.js`));
const snapshot = await parse(createReadStream(path, "utf-8"));

const nodes = [];
for (const all = snapshot.allNodes(); all.hasNext(); all.next()) {
    const node = all.item(), edges = [];
    for (const each = node.edges(); each.hasNext(); each.next())
        edges.push([each.item().type(), String(each.item().name()), each.item().node().rawName()]);
    nodes.push({ name: node.rawName(), own: node.selfSize(), retained: node.retainedSize(), edges });
}
process.stdout.write(JSON.stringify(nodes), () => process.exit());
