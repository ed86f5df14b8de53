"""The benchmark's data: files of sales, and what a table must hold once one is loaded."""
import datetime
import random
import zlib
from dataclasses import dataclass
from pathlib import Path

COLUMNS = ["id", "customer", "region", "sku", "qty", "price", "sold", "note"]
TYPES = {"id": "integer", "qty": "integer", "sold": "date"}
FIELDS = [{"id": name, "type": "real", "length": 10, "decimals": 2} if name == "price"
          else {"id": name, "type": TYPES.get(name, "string")} for name in COLUMNS]
DIGEST_SQL = f"SELECT COUNT(*), SUM(CRC32(CONCAT_WS('|', {', '.join(COLUMNS)}))) FROM "
REGIONS = ["Nord", "Coast", "Alps", "Metro", "Kraków", "Αθήνα", "大阪"]
NOTES = ["standing order", "fragile, upright", "ring twice on arrival", "collect from the depot", "prepaid"]
DAYS = [datetime.date.fromordinal(738_000 + day).isoformat() for day in range(2000)]


@dataclass(frozen=True)
class Sales:
    path: Path
    bad_records: int
    digest: str
    copies: int = 1


def names_of(copy: int) -> list[str]:
    return [f"{name}{copy or ''}" for name in COLUMNS]


def digest_of(rows: list[str]) -> str:
    """What DIGEST_SQL gives, for a database without CRC32. Each row has | between its values."""
    return f"{len(rows)}\t{sum(zlib.crc32(row.encode()) for row in rows)}"


def write(folder: Path, records: int, flavour: str = "clean") -> Sales:
    """In `changed`, every hundredth price differs. In `dirty`, every hundredth quantity is a word or is negative.

    In `shuffled` the keys are in no order, and `wide` has all the columns ten times.
    """
    path, chance = folder / f"{flavour}-{records}.csv", random.Random(1)
    bad = checksum = 0
    copies = 10 if flavour == "wide" else 1
    numbers = range(1, records + 1)
    with path.open("w", encoding="utf-8") as out:
        out.write(",".join(name for copy in range(copies) for name in names_of(copy)) + "\n")
        for number in chance.sample(numbers, records) if flavour == "shuffled" else numbers:
            rest, customer = divmod(chance.getrandbits(80), 100_000)
            rest, sku = divmod(rest, 50_000)
            rest, cents = divmod(rest, 999_000)
            rest, qty = divmod(rest, 499)
            marked = number % 100 == 50
            cents += 100 + (marked and flavour == "changed")
            cells = [str(number), f"Customer {customer:06}", REGIONS[rest % 7], f"SKU-{sku:05}", str(qty + 1),
                     f"{cents // 100}.{cents % 100:02}", DAYS[rest // 35 % 2000], NOTES[rest // 7 % 5]]
            if marked and flavour == "dirty":
                cells[4] = "many" if number % 200 == 50 else "-" + cells[4]
                bad += 1
            else:
                checksum += zlib.crc32("|".join(cells).encode())
            if "," in cells[7]:
                cells[7] = f'"{cells[7]}"'
            out.write(",".join(cells * copies) + "\n")
    return Sales(path, bad, f"{records - bad}\t{checksum}", copies)
