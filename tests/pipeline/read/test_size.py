from teochew_frontend import bundled


def test_the_lexicon_is_full_size_without_guesses_and_inferred_words():
    characters = {c for c, source in bundled.rows("characters.tsv", "character", "source") if source != "inferred"}
    assert len(characters) >= 9143
    assert set("衹倎昣𫩯𡛂") <= characters
    assert sum(len(word) > 1 for word in bundled.columns("words.tsv", "word")[0]) >= 15000
