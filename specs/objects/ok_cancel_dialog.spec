import 'button.spec';

// An OK and a Cancel button in one row, in either order.
OkCancelDialog = {
  variables { Button ok, cancel; }
  properties { ok = ok; cancel = cancel; }
  constraints {
    lower(ok.caption) == 'ok' and lower(cancel.caption) == 'cancel';
    ok vcentered cancel within 2 and not ok over cancel;
  }
}
