from django.urls import path

from sangar.web.table import views
from sangar.web.table.api import api
from sangar.web.table.gazala import views as gazala

urlpatterns = [
    path("", views.home, name="home"),
    path("games/<uuid:id>/", views.table, name="table"),
    path("games/<uuid:id>/result", views.result, name="result"),
    path("gazala/map.svg", gazala.battlefield, name="gazala-map"),
    path("gazala/<str:id>/poster.svg", gazala.poster, name="gazala-poster"),
    path("api/", api.urls),
]
