from teochew_frontend.language import load_language


def test_the_lexicon_is_full_size_without_guesses_and_inferred_words():
    rows = load_language().rows("source/characters.tsv", "character", "source")
    characters = {c for c, source in rows if source != "inferred"}
    assert len(characters) >= 9143
    assert set("衹倎昣𫩯𡛂") <= characters
    assert sum(len(word) > 1 for word in load_language().columns("source/words.tsv", "word")[0]) >= 15000
