from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "sangar.web.table"
