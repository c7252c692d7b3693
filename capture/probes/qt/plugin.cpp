/* Starting the probe, and the surroundings that only code within the program can set. */
#include "capture/probes/qt/plugin.hpp"

#include "capture/probes/qt/bridge.h"
#include "capture/probes/qt/probe.hpp"

extern "C" {
#include "capture/lengthen.h"
}

#include <QApplication>
#include <QRegularExpression>
#include <QStyleHints>
#include <QThread>
#include <QTranslator>

/* The shim loads this module, so to Qt it is a plug-in that is linked in. */
Q_IMPORT_PLUGIN(PanewalkPlugin) // NOLINT(cert-err58-cpp)

namespace pw
{
namespace
{

const char *const PLUGINS = "QT_QPA_GENERIC_PLUGINS";

xcb_connection_t *startingConnection;

/* The pseudo-locales, for what goes through tr(). */
class PseudoTranslator : public QTranslator
{
  public:
    PseudoTranslator(QObject *parent, bool rtl) : QTranslator(parent), mirrors(rtl)
    {
    }

    bool isEmpty() const override
    {
        return false;
    }

    QString translate(const char *context, const char *sourceText, const char * /*disambiguation*/,
                      int /*n*/) const override
    {
        if (qstrcmp(sourceText, "QT_LAYOUT_DIRECTION") == 0) {
            return QString::fromLatin1(mirrors ? "RTL" : "LTR");
        }
        if (mirrors || qstrcmp(context, "QShortcut") == 0 || QString(sourceText).contains(parsed)) {
            return {};
        }
        char *longer = pw_lengthen(sourceText);
        QString text = longer ? QString::fromUtf8(longer) : QString();
        free(longer);
        return text;
    }

  private:
    bool mirrors;
    /* Key sequences and file filters are translated, and then read by Qt. */
    QRegularExpression parsed{R"((^|\t)(Ctrl|Alt|Shift|Meta)\+|^(Del|Esc|Ins|PgUp|PgDown)$|\*[.)])",
                              QRegularExpression::CaseInsensitiveOption};
};

const char *start(xcb_connection_t *connection)
{
    /* What Qt promises of its binary interface holds only from older to newer. */
    const QStringList version = QString::fromLatin1(qVersion()).split('.');
    if (version.value(0).toInt() != QT_VERSION_MAJOR || version.value(1).toInt() < QT_VERSION_MINOR) {
        static const QByteArray reason = QByteArray("the program has Qt ") + qVersion() +
                                         ", and the probe was built for Qt " QT_VERSION_STR;
        return reason.constData();
    }
    if (!canRecord()) {
        return "this version of Qt cannot be asked to draw a window again";
    }
    if (!QCoreApplication::instance() || !QCoreApplication::startingUp() || startingConnection) {
        return nullptr;
    }
    if (!qobject_cast<QApplication *>(QCoreApplication::instance())) {
        return "the program uses Qt without its widgets";
    }
    startingConnection = connection;
    const QByteArray others = qgetenv(PLUGINS);
    qputenv(PLUGINS, others.isEmpty() ? QByteArray("panewalk") : QByteArray(others + ",panewalk"));
    return nullptr;
}

char *copyText(const void *string)
{
    return strdup(static_cast<const QString *>(string)->toUtf8().constData());
}

gboolean readsOnThisThread()
{
    return isReading();
}

void onElision(const void *whole, const void *shown)
{
    if (QCoreApplication::instance() && QThread::currentThread() == QCoreApplication::instance()->thread()) {
        noteElision(*static_cast<const QString *>(whole), *static_cast<const QString *>(shown));
    }
}

} // namespace
} // namespace pw

QObject *PanewalkPlugin::create(const QString & /*name*/, const QString & /*spec*/)
{
    /* The program's children get the variable as it was. */
    const QByteArray all = qgetenv(pw::PLUGINS);
    if (all.contains(',')) {
        qputenv(pw::PLUGINS, all.left(all.lastIndexOf(',')));
    } else {
        qunsetenv(pw::PLUGINS);
    }
    QObject *link = pw::newLink(std::exchange(pw::startingConnection, nullptr));
    QGuiApplication::styleHints()->setCursorFlashTime(0);
    const QByteArray pseudo = qgetenv("PANEWALK_PSEUDO");
    if (!pseudo.isEmpty()) {
        QCoreApplication::installTranslator(new pw::PseudoTranslator(link, pseudo == "rtl"));
    }
    return link;
}

const PwQtProbe *pw_qt_probe()
{
    static const PwQtProbe probe = {pw::start, pw::copyText, pw::readsOnThisThread, pw::onElision};
    return &probe;
}
