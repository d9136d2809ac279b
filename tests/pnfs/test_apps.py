from contextlib import closing

import pytest
from django.db import connection


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite compiles no queries")
def test_jit_is_off_unless_the_address_says_otherwise_and_its_options_are_kept(db):
    def settings_with(options):
        with closing(connection.copy()) as other:
            other.settings_dict["OPTIONS"]["options"] = options
            with other.cursor() as cursor:
                cursor.execute("SELECT current_setting('jit'), current_setting('work_mem')")
                return cursor.fetchone()

    assert settings_with("-c work_mem=7MB") == ("off", "7MB")
    assert settings_with("-c work_mem=7MB -c jit=on") == ("on", "7MB")
