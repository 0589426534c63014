// Awaits and reactions on one pending promise run in the order that they came.
async function race(settle) {
  const log = [], {promise, resolve, reject} = Promise.withResolvers();
  const wait = async name => { try { log.push(name + await promise); } catch (error) { log.push(`${name}!${error}`); } };
  async function* generate() { try { log.push('g' + await promise); } catch (error) { log.push(`g!${error}`); } }
  const all = [wait('a'), promise.then(x => log.push('t' + x), x => log.push('t!' + x)), wait('b'), generate().next(), wait('c')];
  settle(resolve, reject);
  await Promise.all(all);
  print(log.join());
}
race(resolve => resolve(1)).then(() => race((_, reject) => reject(2)));
// expect: a1,t1,b1,g1,c1
// expect: a!2,t!2,b!2,g!2,c!2
