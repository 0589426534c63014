// A small shop's request loop. It grows for as long as it serves: find out why with
//   tnjs --why-alive examples/js/leak.js

class Emitter {
  #listeners = new Map();

  on(event, listener) {
    if (!this.#listeners.has(event)) this.#listeners.set(event, []);
    this.#listeners.get(event).push(listener);
  }

  emit(event, value) {
    for (const listener of this.#listeners.get(event) ?? []) listener(value);
  }
}

class Item {
  constructor(sku, quantity) {
    this.sku = sku;
    this.quantity = quantity;
    this.cents = 199 + (sku % 50) * 100;
  }
}

class Order {
  constructor(id, items) {
    this.id = id;
    this.items = items;
    this.currency = "EUR";
  }
}

const settings = new Emitter();

function parseOrder(id, body) {
  const items = [];
  for (const [sku, quantity] of JSON.parse(body)) items.push(new Item(sku, quantity));
  return new Order(id, items);
}

function renderReceipt(order) {
  const lines = order.items.map(item => `${item.quantity} x #${item.sku}: ${item.cents}`);
  return `Order ${order.id} in ${order.currency}\n${lines.join("\n")}`;
}

function handleRequest(id, body) {
  const order = parseOrder(id, body);
  settings.on("currency", function onCurrency(code) {
    order.currency = code;
  });
  return renderReceipt(order);
}

function makeBody(id) {
  return JSON.stringify(Array.from({ length: 12 }, (_, i) => [id + i * 7, 1 + (i % 3)]));
}

let sent = 0;
for (let id = 1; id <= 50000; id++) sent += handleRequest(id, makeBody(id)).length;
print(`served 50000 requests, ${sent} characters`);
