"""A bar chart of ratios, as SVG."""

from html import escape

LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, MARGIN = 130, 400, 22, 40


def bar_chart(title: str, ratios: dict[str, float]) -> str:
    width, height = LABEL_WIDTH + BAR_WIDTH + 2 * MARGIN, ROW_HEIGHT * len(ratios) + MARGIN + 10
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
        'font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="10" y="22" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (name, ratio) in enumerate(ratios.items()):
        top, length = MARGIN + row * ROW_HEIGHT, round(BAR_WIDTH * ratio / max(ratios.values()))
        lines += [
            f'<text x="{LABEL_WIDTH - 8}" y="{top + 13}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LABEL_WIDTH}" y="{top}" width="{length}" height="{ROW_HEIGHT - 5}" fill="#3b7ea1"/>',
            f'<text x="{LABEL_WIDTH + length + 6}" y="{top + 13}">{ratio:.0f}x</text>',
        ]
    return "\n".join([*lines, "</svg>", ""])
