/* The generic plug-in, through which Qt starts the probe in each application object. */
#pragma once

#include <QGenericPlugin>

class PanewalkPlugin : public QGenericPlugin
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "org.qt-project.Qt.QGenericPluginFactoryInterface" FILE "plugin.json")

  public:
    QObject *create(const QString &name, const QString &spec) override;
};
