from django.urls import path

from sangar.web.boards import views

app_name = "boards"
urlpatterns = [
    path("", views.index, name="index"),
    path("list", views.listing, name="list"),
    path("add", views.add, name="add"),
    path("thumbnail/<str:name>", views.thumbnail, name="thumbnail"),
]
