from tests.commands.check.conftest import gate, project, template

__all__ = ["gate", "project", "template"]
