from django.urls import path

from sangar.web.balance import views

app_name = "balance"
urlpatterns = [
    path("<str:run>/", views.run_page, name="run"),
    path("<str:run>/report.html", views.download, name="download"),
]
