"""A PyGObject program whose buttons raise exceptions, in a callback and in a thread."""
import sys
import threading

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk


def divide(_button):
    return 1 / 0


class Index:
    def look_up(self):
        return {}["absent"]


def look_up_in_thread(_button):
    thread = threading.Thread(target=Index().look_up)
    thread.start()
    thread.join()


sys.excepthook = lambda *details: None
window = Gtk.Window(title="Exceptions")
box = Gtk.Box()
for label, handler in ("Divide", divide), ("Look up", look_up_in_thread):
    button = Gtk.Button(label=label)
    button.connect("clicked", handler)
    box.add(button)
window.add(box)
window.show_all()
Gtk.main()
