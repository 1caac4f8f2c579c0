"""Where each app stands."""

from django.urls import include, path

urlpatterns = [
    path("account/", include("sangar.web.accounts.urls")),
    path("campaigns/", include("sangar.web.headquarters.urls")),
    path("balance/", include("sangar.web.balance.urls")),
    path("boards/", include("sangar.web.boards.urls")),
    path("import/", include("sangar.web.importing.urls")),
    path("online/", include("sangar.web.online.urls")),
    path("referee/", include("sangar.web.referee.urls")),
    path("solo/", include("sangar.web.solo.urls")),
    path("company/", include("sangar.web.company.urls")),
    path("workshop/", include("sangar.web.workshop.urls")),
    path("", include("sangar.web.table.urls")),
]
handler500 = "sangar.web.refusals.server_error"
