import type { Service } from "./harness";

/** The provider that the designer's tests start from. */
export const READ = "{id: read, type: provider, file: goods.csv}";

export async function defineGoods(service: Service) {
  await service.file("goods.csv", "Item Code,Qty,Größe\nlamp,2,S\ndesk,many,L\n");
  await service.define(
    "table",
    "goods",
    "fields: [{id: itemcode}, {id: qty, type: integer}, {id: total, type: real}]",
  );
}
