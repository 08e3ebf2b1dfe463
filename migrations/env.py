"""Alembic's entry point. `app.storage.migrate` hands it a connection that holds the lock."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
