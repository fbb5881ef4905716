import pytest

from tirada_worker.sheets.file_names import file_name


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Brunilda la Roja", "007-Brunilda-la-Roja.pdf"),
        ("I\u0301n\u0303igo", "007-Íñigo.pdf"),
        ("अर्जुन", "007-अर्जुन.pdf"),
        ("../../notes/todo.txt", "007-notes-todo-txt.pdf"),
        ('C:\\a*b?"c"\r\n\u202ed\x00', "007-C-a-b-c-d.pdf"),
        ("CON", "007-CON.pdf"),
        ("...", "007.pdf"),
        ("龍" * 200, f"007-{'龍' * 26}.pdf"),
    ],
)
def test_a_file_is_named_by_its_number_and_the_letters_of_the_name(name, expected):
    assert file_name(name, 7, 200, "pdf") == expected


def test_namesakes_and_their_pages_never_share_a_file():
    names = [
        file_name(name, place, 12, "png", page)
        for place, name in enumerate(["Ana", "ana", "Ana 2", "Ana.2", "", "2"] * 2, start=1)
        for page in (1, 2)
    ]
    assert len({name.casefold() for name in names}) == 24
