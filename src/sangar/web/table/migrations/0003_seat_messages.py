from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0002_owners_and_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedseat",
            name="messages",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
