from django.urls import path

from sangar.web.solo import views

app_name = "solo"
urlpatterns = [
    path("", views.choose, name="choose"),
    path("mission", views.preview, name="preview"),
    path("mission.yaml", views.download, name="download"),
    path("play", views.play, name="play"),
    path("sheet/<uuid:id>", views.game_sheet, name="game-sheet"),
]
