#!/usr/bin/env python3
"""Draws an asciinema recording as a GIF. The README's animation is made by

    indes watch docs/fight.fight --colors truecolor --cast target/fight.cast --force
    python3 docs/animate.py target/fight.cast docs/fight.gif

Needs `pip install pyte pillow`, and the DejaVu Sans Mono font.
"""

import json
import sys

import pyte
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 8, 16
FRAME_MS = 40
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 13) for bold in (False, True)}
# Block elements, as the part of a cell that each fills: left, top, right, bottom, in eighths.
BLOCKS = {chr(0x2581 + n): (0, 7 - n, 8, 8) for n in range(8)}
BLOCKS |= {chr(0x258F - n): (0, 0, n + 1, 8) for n in range(7)}
BLOCKS |= {"▀": (0, 0, 8, 4), "▐": (4, 0, 8, 8), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}
BLOCKS |= {"▘": (0, 0, 4, 4), "▝": (4, 0, 8, 4)}
# The bit of each braille dot, by row and then column.
BRAILLE = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def tile(cell: pyte.screens.Char) -> Image.Image:
    """One cell's picture. A glyph is cut off at its edge, or it would leave marks on its neighbours."""
    ink, paper = (f"#{colour}" if colour != "default" else "#0e1116" for colour in (cell.fg, cell.bg))
    picture = Image.new("RGB", (WIDTH, HEIGHT), paper)
    draw = ImageDraw.Draw(picture)
    if cell.data in BLOCKS:
        left, top, right, bottom = BLOCKS[cell.data]
        draw.rectangle((left, 2 * top, right - 1, 2 * bottom - 1), ink)
    elif "\u2800" <= cell.data <= "\u28ff":
        for row, bits in enumerate(BRAILLE):
            for column, bit in enumerate(bits):
                if ord(cell.data) & bit:
                    draw.rectangle((4 * column, 4 * row, 4 * column + 2, 4 * row + 2), ink)
    else:
        draw.text((0, 0), cell.data, ink, FONTS[cell.bold])
    return picture


def main(cast: str, gif: str) -> None:
    with open(cast, encoding="utf-8") as lines:
        header, *events = map(json.loads, lines)
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    picture = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    frames = []
    for _, _, output in events:
        stream.feed(output)
        for row in screen.dirty:
            for column in range(screen.columns):
                picture.paste(tile(screen.buffer[row][column]), (column * WIDTH, row * HEIGHT))
        screen.dirty.clear()
        frames.append(picture.copy())
    # One palette for all, so that only what moves is stored.
    samples = frames[:: len(frames) // 8]
    sheet = Image.new("RGB", (picture.width, picture.height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * picture.height))
    palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(gif, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
