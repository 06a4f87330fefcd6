from teochew_frontend.files.json_lines import json_line, json_pieces


def test_pieces_add_up_to_the_line():
    value = {"text": "茶", "none": [], "many": list(range(2500))}
    assert "".join(json_pieces(value | {"none": iter([]), "many": iter(value["many"])})) == json_line(value)
