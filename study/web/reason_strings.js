// The Hebrew for each kind of reason and of habit. The engine gives the English, from
// study/reasons/kinds.c and study/career/habits.c, and the figures for the same {blanks}.

/** @param {string} habit */
const withGames = (habit) => `${habit}: ב־{games} משחקים, וההפך ב־{opposite_games}`;

/** @type {Record<string, string>} */
export const HEBREW_REASONS = {
  // Hits
  missed_hit: 'מפספס את האכילה במשולש {point}',
  missed_second_hit: 'מפספס אכילה שנייה, במשולש {point}',
  wrong_hit: 'אוכל במשולש {made} במקום במשולש {best}',
  loose_hit: 'אוכל במשולש {point} ונשאר שם פתוח',
  needless_hit: 'אוכל במשולש {point}, כשעדיף לא לאכול',

  // Points
  missed_point: 'לא סוגר את משולש {point}',
  wrong_point: 'סוגר את משולש {made} במקום את משולש {best}',
  missed_cover: 'לא מכסה את האבן הפתוחה במשולש {point}',
  broken_point: 'מפרק את משולש {point}',
  broken_midpoint: 'מפרק את משולש האמצע',
  uncleared_point: 'לא מפנה את משולש {point}',
  missed_prime: 'לא בונה חומה של {length} משולשים',
  broken_prime: 'מפרק חומה של {length} משולשים',

  // The back checkers
  missed_anchor: 'לא תופס עוגן במשולש {point}',
  broken_anchor: 'מוותר על העוגן במשולש {point}',
  late_run: 'משאיר אבן מאחור במשולש {point}, כשהגיע הזמן לברוח',
  early_run: 'בורח ממשולש {point}, כשעדיף להישאר',
  run_from_bar: 'נכנס ובורח, כשעדיף להישאר מאחור',
  missed_split: 'לא מפצל את האבנים האחוריות',
  early_split: 'מפצל את האבנים האחוריות, כשעדיף להשאיר אותן יחד',
  fewer_escapes: 'משאיר לך פחות זריקות שמחלצות אבן אחורית: {made} במקום {best}',
  breaks_contact: 'מנתק מגע, למרוץ של {own} פיפס מול {opp} של היריב',
  keeps_contact: 'נשאר במגע, במקום לצאת למרוץ של {own} פיפס מול {opp} של היריב',

  // Risk
  shots: 'משאיר ליריב {made} זריקות שאוכלות במקום {best}',
  front_shots: 'משאיר ליריב {made} זריקות שאוכלות במקום {best}, בלי לספור את האבנים האחוריות',
  too_safe: 'זהיר מדי: כאן שווה להשאיר {shots} זריקות שאוכלות',
  too_safe_in_front: 'זהיר מדי: שווה להשאיר {shots} זריקות שאוכלות, בלי לספור את האבנים האחוריות',
  blots: 'משאיר {made} אבנים פתוחות במקום {best}',
  home_blot: 'משאיר אבן פתוחה בבית שלך, במשולש {point}',
  awkward_rolls: 'משאיר לך {made} זריקות שמכריחות לפתוח אבן בתור הבא, במקום {best}',

  // The opponent's reply
  allows_attack: 'נותן ליריב לאכול אבן אחורית ולסגור עליה ב־{made} זריקות במקום {best}',
  allows_escape: 'נותן ליריב לחלץ אבן אחורית ב־{made} זריקות במקום {best}',
  allows_anchor: 'נותן ליריב לתפוס עוגן קדמי ב־{made} זריקות במקום {best}',
  allows_point: 'נותן ליריב לסגור משולש חדש ב־{made} זריקות במקום {best}',
  key_rolls: 'רוב ההפרש בא כשהיריב זורק {rolls}',

  // Spare checkers
  fewer_builders: 'משאיר לך פחות זריקות שסוגרות משולש חדש: {made} במקום {best}',
  missed_slot: 'לא מניח אבן במשולש {point} כדי לסגור אותו בתור הבא',
  wrong_slot: 'מניח אבן פתוחה במשולש {point}, וזה לא שווה את הסיכון',
  buried_checker: 'קובר אבן במשולש {point}',
  stack: 'משאיר מגדל של {made} אבנים במשולש {point} במקום {best}',

  // The race
  fewer_off: 'מוציא פחות אבנים: {made} במקום {best}',
  slow_home: 'בורח מהמארס לאט יותר: {made} פיפס עד שכל האבנים בבית במקום {best}',
  wastage: 'מבזבז פיפס: הספירה האפקטיבית שלך היא {made} במקום {best}',

  // The chances
  loses_gammons: 'חוטף מארס ב־{made}% מהמשחקים במקום {best}%',
  loses_match_gammons: 'חוטף מארס ב־{made}% מהמשחקים במקום {best}%, ובתוצאה הזאת מארס מפסיד את הדו־קרב',
  fewer_gammons: 'מנצח במארס ב־{made}% מהמשחקים במקום {best}%',
  fewer_match_gammons: 'מנצח במארס ב־{made}% מהמשחקים במקום {best}%, ובתוצאה הזאת מארס מנצח את הדו־קרב',
  fewer_wins: 'מנצח ב־{made}% מהמשחקים במקום {best}%',
  unclear: 'שום דבר על הלוח לא בולט',
  close: 'טוב בערך כמו המהלך הטוב ביותר',

  // Doubling
  market_losers: 'אם מחכים תור, מאבדים את השוק ב־{percent}% מהמקרים',
  few_market_losers: 'אפשר לחכות: מאבדים את השוק רק ב־{percent}% מהמקרים',
  threat: 'יש לך {shots} זריקות שאוכלות, והן רוב הזריקות שמאבדות את השוק',
  in_window: 'יש לך {wins}% לנצח, ולהכפלה מספיקים {needed}%',
  below_window: 'יש לך {wins}% לנצח, ולהכפלה צריך {needed}%',
  window_at_score: 'יש לך {wins}% לנצח, ובתוצאה הזאת להכפלה צריך {needed}%, לעומת {money}% במשחק על כסף',
  opponent_takes: 'היריב יכול לקבל: יש לו {wins}% לנצח, ולקבלה צריך {needed}%',
  cash: 'היריב חייב לוותר: יש לו {wins}% לנצח, ולקבלה צריך {needed}%',
  gammon_threat: 'יש לך {gammons}% לנצח במארס, ולכן זה ויתור',
  too_good: 'המצב טוב מכדי להכפיל: יש לך {gammons}% לנצח במארס, ו־{losses}% להפסיד',
  free_double: 'הפסד עולה לך בדו־קרב בכל מקרה, ולכן אין סיכון בהכפלה',
  jacoby: 'יש לך {gammons}% לנצח במארס, והוא נספר רק אחרי הכפלה',
  kills_gammons: 'יש לך {gammons}% למארס שכבר מנצח את הדו־קרב, והכפלה מבזבזת אותו',
  allows_free_redouble: 'אחרי קבלה, היריב יכול להכפיל בחזרה בלי סיכון',

  // Taking
  enough_wins: 'יש לך {wins}% לנצח, ולקבלה מספיקים {needed}%',
  too_few_wins: 'יש לך רק {wins}% לנצח, ולקבלה צריך {needed}%',
  take_point_at_score: 'יש לך {wins}% לנצח, ובתוצאה הזאת לקבלה צריך {needed}%, לעומת {money}% במשחק על כסף',
  gammon_risk: 'יש לך {gammons}% לחטוף מארס, וזה הופך קבלה לוויתור',
  gammons_raise_take_point: 'יש לך {gammons}% לחטוף מארס, וזה מעלה את סף הקבלה',
  dead_gammons: 'יש לך {gammons}% לחטוף מארס, אבל אחרי קבלה הוא לא עולה יותר מהפסד רגיל',
  free_redouble: 'אחרי קבלה, אפשר להכפיל בחזרה בלי סיכון',
  beaver: 'המוכפל מוביל כשהקובייה אצלו, וצריך לעשות ביבר',
  wrong_beaver: 'לביבר צריך להוביל כשהקובייה אצלך, וזה לא המצב',
  race: 'במרוץ יש לך {own} פיפס מול {opp} של היריב',

  // Habits
  too_bold: withGames('יותר מדי אבנים פתוחות'),
  too_timid: withGames('משחק זהיר מדי'),
  misses_hits: withGames('פספוס אכילות'),
  hits_too_much: withGames('אכילות מיותרות'),
  runs_early: withGames('בריחה מוקדמת מדי'),
  runs_late: withGames('הישארות מאחור יותר מדי זמן'),
  splits_early: withGames('פיצול מוקדם מדי'),
  splits_late: withGames('מעט מדי פיצולים'),
  neglects_anchors: withGames('זלזול בעוגנים'),
  neglects_points: withGames('זלזול בסגירת משולשים ובשמירה עליהם'),
  buries_checkers: withGames('קבירת אבנים'),
  bears_off_slowly: withGames('הוצאה של מעט מדי אבנים'),
  doubles_late: withGames('הכפלה מאוחרת מדי'),
  doubles_early: withGames('הכפלה מוקדמת מדי'),
  takes_too_much: withGames('קבלה של יותר מדי הכפלות'),
  passes_too_much: withGames('ויתור על יותר מדי הכפלות'),
};
