"""A real SMTP server on loopback."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.servers import spare_port


class Inbox:
    def __init__(self, port):
        self.port, self.url = port, f"smtp://127.0.0.1:{port}"
        self.messages = []
        self.refusals = {}  # the reply to each address that is refused
        self.hangs_up = False  # having taken the message, and before saying so

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        if self.hangs_up:
            server.transport.close()
        return "250 OK"


@contextmanager
def mail_server():
    inbox = Inbox(spare_port())
    controller = Controller(inbox, hostname="127.0.0.1", port=inbox.port, server_hostname="localhost")
    controller.start()
    try:
        yield inbox
    finally:
        controller.stop()


def body(message, kind="plain"):
    return message.get_body([kind]).get_content()


def link_in(message):
    """The first that stands on a line of its own."""
    return re.search(r"^http\S+", body(message), re.MULTILINE)[0]
