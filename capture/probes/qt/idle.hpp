/* Telling when the program is at rest. */
#pragma once

#include "capture/probes/qt/timers.hpp"

#include <QAbstractNativeEventFilter>
#include <QBasicTimer>

#include <functional>

struct xcb_connection_t;

namespace pw
{

#if QT_VERSION_MAJOR == 5
using NativeResult = long;
#else
using NativeResult = qintptr;
#endif

class Idle : public QObject, public QAbstractNativeEventFilter
{
  public:
    using Answer = std::function<void(quint32 serial, bool rested)>;

    Idle(QObject *parent, xcb_connection_t *connection, Answer call);

    /* The program shows its first window. */
    void start();

    /* Answers once the program is at rest, or a little after `patience` milliseconds. */
    void await(quint32 request, int patience, bool tooltips);

    /* For each event that goes to an object of the program's. */
    void noteEvent(QObject *receiver, QEvent *event);

    bool event(QEvent *event) override;
    bool nativeEventFilter(const QByteArray &eventType, void *message, NativeResult *result) override;

  private:
    void sendBarrier();
    void passBarrier();
    void lookSoon();
    void look();
    void runOut();
    void finish(bool rested);

    xcb_connection_t *x;
    Answer answer;
    Timers timers;
    quint32 serial = 0;
    bool waiting = false;
    int closingRounds = 0;
    QBasicTimer pause, limit;

    quint64 events = 0;
    quint64 eventsAtBarrier = 0;
    bool lookIsPosted = false;
    bool threadsRested = false; /* at the look before, with no event since */

    quint32 barrier = 0;
    qint16 position = 0;
    bool barrierIsOut = false;
};

} // namespace pw
