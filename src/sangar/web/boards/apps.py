from django.apps import AppConfig


class BoardsConfig(AppConfig):
    name = "sangar.web.boards"
