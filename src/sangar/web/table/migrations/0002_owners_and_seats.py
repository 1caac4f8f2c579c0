import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="storedgame",
            name="online",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="owner",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="rated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="spectators",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="StoredSeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.TextField()),
                ("revision", models.IntegerField(default=-1)),
                ("awaited", models.BooleanField(default=False)),
                ("changed", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_revision", models.IntegerField(default=-1)),
                ("seen_lines", models.PositiveIntegerField(default=0)),
                ("seen_messages", models.PositiveIntegerField(default=0)),
                ("reminded", models.BooleanField(default=False)),
                ("left", models.BooleanField(default=False)),
                (
                    "account",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="table.storedgame"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "side"), name="one_seat_per_side")],
            },
        ),
    ]
