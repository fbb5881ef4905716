from tirada_service.features.chat.names import Names


def test_of_two_names_that_fold_alike_the_one_that_was_typed_wins():
    names = Names.among(["Caña", "Cana"])
    assert [names.find(typed) for typed in ("CAÑA", "cana", "«caña»")] == ["Caña", "Cana", "Caña"]
    assert Names.among(["Caña"]).find("cana") == "Caña"
