import type { Service } from "./harness";

/** Ten chains of ten steps. */
export async function defineHundredSteps(service: Service) {
  await service.file("one.csv", "n\n1\n");
  const steps = Array.from({ length: 100 }, (_, n) =>
    n % 10 === 0
      ? `{id: s${n}, type: provider, file: one.csv}`
      : `{id: s${n}, type: filter, from: s${n - 1}, where: n > 0}`,
  );
  await service.define("task", "hundred", `steps: [${steps.join()}]`);
}

/** Gives the run's id. */
export async function runWithErrors(service: Service, count: number) {
  await service.define("table", "numbers", "fields: [{id: n, type: integer}, {id: label}]");
  await service.file(
    "words.csv",
    ["n,label", ...Array.from({ length: count }, (_, n) => `word${n},record ${n}`)].join("\n"),
  );
  await service.define(
    "task",
    "failing",
    "steps: [{id: read, type: provider, file: words.csv}, {id: load, type: consumer, from: read, object: numbers, onError: {action: skip-record}}]",
  );
  return (await service.run("failing")).id;
}
