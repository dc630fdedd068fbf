"""Class folders of generated pictures, for the tests of the frameworks."""

from support import encode, picture

#: Odd and even margins, both orientations, and some smaller than the crops.
SIZES = [(50, 75), (75, 50), (41, 41), (37, 90), (64, 45), (33, 47), (21, 60), (58, 19), (46, 53)]


def make_folder(root, sizes=SIZES, classes=3):
    for number, size in enumerate(sizes):
        folder = root / f"class{number % classes}"
        folder.mkdir(parents=True, exist_ok=True)
        kind, mode = [("jpeg", None), ("jpeg", None), ("png", None), ("jpeg", "L")][number % 4]
        encode(picture(*size, number), kind, mode).tofile(folder / f"é{number:03d}.{kind}")
    return root


def numbered_folder(root, count, bad=()):
    """One class for each picture, so that a label tells which it is."""
    for number in range(count):
        (folder := root / f"{number:03d}").mkdir(parents=True)
        data = b"no picture" if number in bad else encode(picture(24, 24, number)).tobytes()
        (folder / "only.jpg").write_bytes(data)
    return root
