/* What is particular to Qt: its widgets, delays and ways of failing. Each action is reported in the status
 * bar. With $PRETEND set, the program claims to have that version of Qt. */
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QGraphicsView>
#include <QGroupBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QPushButton>
#include <QStatusBar>
#include <QTableWidget>
#include <QTimer>
#include <QToolBar>
#include <QVBoxLayout>
#include <QVariantAnimation>

#include <stdexcept>

const char *qVersion() noexcept
{
    const char *pretended = getenv("PRETEND");
    return pretended ? pretended : QT_VERSION_STR;
}

class Gallery : public QMainWindow
{
  public:
    Gallery();

  protected:
    void paintEvent(QPaintEvent *event) override;

  private:
    void giveUp() const;
    void mislay();
    void complain() const;
    void animate();
    void addMenus();
    void addViews(QVBoxLayout *body);
    void addDocks();

    int presses = 0;
};

Gallery::Gallery()
{
    setWindowTitle("Gallery");
    addMenus();
    setCentralWidget(new QWidget);
    auto *body = new QVBoxLayout(centralWidget());
    body->addWidget(new QLabel(tr("Translated")));
    body->addWidget(
        new QLabel("plug-ins: " + qgetenv("QT_QPA_GENERIC_PLUGINS") + ";" + qgetenv("QT_PLUGIN_PATH")));
    auto *key = new QPushButton("Seven");
    key->setShortcut(QKeySequence("7"));
    connect(key, &QPushButton::clicked, this,
            [this] { statusBar()->showMessage(QString("pressed %1").arg(++presses)); });
    body->addWidget(key);
    auto *fruit = new QComboBox;
    fruit->setObjectName("fruit");
    fruit->setEditable(true);
    fruit->addItems({"Apple", "Pear"});
    body->addWidget(fruit);
    auto *group = new QGroupBox("Extras");
    group->setCheckable(true);
    (new QVBoxLayout(group))->addWidget(new QLabel(qEnvironmentVariable("CAPTION", "Inside")));
    body->addWidget(group);
    auto *tabs = new QTabWidget;
    for (int i = 1; i <= 9; i++) {
        tabs->addTab(new QLabel(QString("Page %1").arg(i)), QString("Chapter %1").arg(i));
    }
    body->addWidget(tabs);
    addViews(body);
    addDocks();
    key->setFocus();
    statusBar()->showMessage("Ready");
    resize(520, 760);
}

void Gallery::paintEvent(QPaintEvent *event)
{
    QMainWindow::paintEvent(event);
}

void Gallery::giveUp() const
{
    qFatal("no room for %d", presses + 3);
}

void Gallery::mislay()
{
    throw std::runtime_error("lost " + windowTitle().toStdString());
}

void Gallery::complain() const
{
    qCritical("odd count %d", presses);
}

void Gallery::animate()
{
    auto *animation = new QVariantAnimation(this);
    animation->setStartValue(0);
    animation->setEndValue(1);
    animation->setDuration(700);
    connect(animation, &QVariantAnimation::finished, this, [this] { statusBar()->showMessage("animated"); });
    animation->start(QAbstractAnimation::DeleteWhenStopped);
}

void Gallery::addMenus()
{
    QMenu *menu = menuBar()->addMenu("Do");
    menu->addAction("Give up", this, &Gallery::giveUp);
    menu->addAction("Mislay", this, &Gallery::mislay);
    menu->addAction("Complain", this, &Gallery::complain);
    menu->addMenu("More")->addAction("Animate", this, &Gallery::animate);
    QAction *open = menu->addAction("Open", this, [this] { QFileDialog::getOpenFileName(this, "Pick"); });
    open->setObjectName("open");
    open->setShortcut(QKeySequence(tr("Ctrl+Shift+O")));
    addToolBar("Tools")->addAction(open);
}

void Gallery::addViews(QVBoxLayout *body)
{
    auto *table = new QTableWidget(100000, 2);
    table->setHorizontalHeaderLabels({"Title", "Year"});
    table->setWordWrap(false);
    table->setItem(0, 0, new QTableWidgetItem("A title that is much too long for its column"));
    table->setItem(1, 0, new QTableWidgetItem("Wait…"));
    table->setItem(30, 1, new QTableWidgetItem("1999"));
    body->addWidget(table);
    auto *scene = new QGraphicsScene(this);
    scene->addEllipse(0, 0, 30, 30);
    scene->addText("In a scene");
    body->addWidget(new QGraphicsView(scene));
}

void Gallery::addDocks()
{
    auto *list = new QListWidget;
    (new QListWidgetItem("Milk", list))->setCheckState(Qt::Unchecked);
    auto *front = new QDockWidget("Shopping");
    front->setWidget(list);
    auto *back = new QDockWidget("Behind");
    back->setWidget(new QPushButton("Put away"));
    addDockWidget(Qt::RightDockWidgetArea, back);
    tabifyDockWidget(back, front);
    front->raise();
}

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    qInstallMessageHandler(
        [](QtMsgType /*type*/, const QMessageLogContext & /*context*/, const QString &message) {
            fprintf(stderr, "own handler: %s\nown handler: done\n", qPrintable(message));
        });
    /* A clock that never stops is no reason to wait. */
    QTimer clock;
    clock.start(40);
    Gallery gallery;
    gallery.show();
    return QApplication::exec();
}
