#!/usr/bin/env python3
"""Prints rents.csv: made-up flats, whose monthly rent follows the formula in `flat`."""

import random

# A district's rent for each square metre.
DISTRICTS = {"centre": 17, "harbour": 14, "north": 10, "south": 10}


def flat(draw: random.Random) -> str:
    area = 25 + int(110 * draw.random() * draw.random())
    district = list(DISTRICTS)[int(len(DISTRICTS) * draw.random())]
    age = int(90 * draw.random())
    floor = int(8 * draw.random())
    lift = draw.random() < 0.5
    balcony = draw.random() < 0.4
    rent = 200 + DISTRICTS[district] * area + 8 * max(0, 25 - age) + 60 * balcony - 150 * (floor >= 4 and not lift)
    noise = 1 + 0.1 * (draw.random() - draw.random())
    words = ("no", "yes")
    return f"{area},{district},{age},{floor},{words[lift]},{words[balcony]},{round(rent * noise)}"


if __name__ == "__main__":
    generator = random.Random(1)
    print("area,district,age,floor,lift,balcony,rent")
    for _ in range(800):
        print(flat(generator))
