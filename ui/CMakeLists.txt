file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(oscilla_ui STATIC ${sources})
oscilla_finish_target(oscilla_ui)
set_target_properties(oscilla_ui PROPERTIES AUTOMOC ON)
target_link_libraries(oscilla_ui PUBLIC oscilla_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_compile_definitions(oscilla_ui PUBLIC OSCILLA_VERSION="${PROJECT_VERSION}")

set(OSCILLA_QT_HEADERS ${OSCILLA_STANDARD_HEADERS}
    <QAction> <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QDialog> <QFileDialog> <QFormLayout>
    <QLabel> <QLineEdit> <QMenu> <QMouseEvent> <QPainter> <QPainterPath> <QPushButton> <QScrollArea>
    <QSlider> <QSplitter> <QTableWidget> <QTextDocument> <QTimer> <QToolButton> <QWidget>)
set(OSCILLA_QT_HEADERS ${OSCILLA_QT_HEADERS} PARENT_SCOPE)
target_precompile_headers(oscilla_ui PRIVATE ${OSCILLA_QT_HEADERS})

# The manual and the icon are built in. Format 1 holds no dates, so the same files give the same object.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(oscilla_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} OPTIONS --format-version 1 FILES ${pages})
qt_add_resources(oscilla_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources OPTIONS --format-version 1
                 FILES ${PROJECT_SOURCE_DIR}/resources/icons/oscilla.png)
