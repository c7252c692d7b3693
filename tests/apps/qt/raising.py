"""A PyQt program whose button raises an exception. The argument is the package: PyQt5 or PyQt6."""
import importlib
import sys

widgets = importlib.import_module(sys.argv[1] + ".QtWidgets")


def divide():
    return 1 / 0


application = widgets.QApplication([])
button = widgets.QPushButton("Divide")
button.clicked.connect(divide)
button.show()
sys.exit(application.exec())
