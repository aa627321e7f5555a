def test_the_grid_comes_and_goes_where_there_is_nothing_to_whiten(app):
    ui = app("iris")
    ui.act("canvas")
    bare = ui["scatter"].grab().toImage()
    ui.set("whiten", 50)
    assert ui["scatter"].grab().toImage() != bare
    ui.set("whiten", 0)
    assert ui["scatter"].grab().toImage() == bare
