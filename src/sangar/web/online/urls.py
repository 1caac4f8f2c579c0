from django.urls import path

from sangar.web.online import dice, views

app_name = "online"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("mail", views.subscribe, name="subscribe"),
    path("results/<int:result>", views.strike, name="strike"),
    path("join/<slug:token>", views.join, name="join"),
    path("join/<slug:token>/withdraw", views.withdraw, name="withdraw"),
    path("games/<uuid:id>/dice", dice.page, name="dice"),
    path("games/<uuid:id>/rolls.json", dice.rolls, name="rolls"),
]
