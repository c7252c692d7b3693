"""PyQt windows whose contents no layout keeps whole. The arguments are the package, PyQt5 or PyQt6, and a scene."""
import importlib
import sys

core, gui, widgets = (importlib.import_module(f"{sys.argv[1]}.Qt{name}") for name in ("Core", "Gui", "Widgets"))


def place(window, widget, *box):
    widget.setParent(window)
    widget.setGeometry(*box)
    return widget


def faulty():
    window = widgets.QWidget()
    window.setFixedSize(300, 140)
    place(window, widgets.QLabel("Customer reference"), 10, 10, 70, 22)
    place(window, widgets.QLineEdit(), 84, 10, 150, 22).setAccessibleName("Reference")
    note = place(window, widgets.QLabel("Firstword secondword thirdword"), 10, 40, 100, 28)
    note.setWordWrap(True)
    note.setAlignment(core.Qt.AlignmentFlag.AlignTop)
    metrics = gui.QFontMetricsF(window.font())
    short = metrics.elidedText("A caption of some length", core.Qt.TextElideMode.ElideRight, 80)
    place(window, widgets.QLabel(short), 10, 100, 100, 22)
    return window


def sound():
    window = widgets.QMainWindow()
    window.resize(300, 160)
    place(window, widgets.QPushButton("…"), 10, 10, 40, 24).setAccessibleName("Browse")
    place(window, widgets.QComboBox(), 100, 50, 120, 24).addItem("Choice")
    window.statusBar().showMessage("A message that is far longer than the bar in which it is shown")
    return window


def wrapped():
    window = widgets.QWidget()
    note = widgets.QLabel("A paragraph that wraps as it should. " * 6)
    note.setWordWrap(True)
    column = widgets.QVBoxLayout(window)
    column.addWidget(note)
    column.addWidget(widgets.QCalendarWidget())
    return window


class Drawn(widgets.QWidget):
    def paintEvent(self, _event):
        gui.QPainter(self).drawText(-20, 20, "Half out of view")


application = widgets.QApplication([])
shown = {"faulty": faulty, "sound": sound, "wrapped": wrapped, "drawn": Drawn}[sys.argv[2]]()
shown.show()
sys.exit(application.exec())
