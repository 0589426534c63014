(define (show x) (display x) (newline))

(show (string-append "a \"b\"" "" " ; (c)\\")) ; prints: a "b" ; (c)\
(show "one\ntwo")                              ; prints: one
                                               ; prints: two
(show (list (string=? "ab" (string-append "a" "b")) (string=? "a" "b")))  ; prints: (#t #f)
(show (list (string? "s") (symbol? "s") (symbol? 's) (number? 1) (pair? '()))) ; prints: (#t #f #t #t #f)

;; Symbols keep their identity while they move and their table grows.
(define (nth-symbol n) (string->symbol (string-append "s" (number->string n))))
(define kept (make-vector 100))
(let fill ((n 0))
  (cond ((< n 100) (vector-set! kept n (nth-symbol n)) (fill (+ n 1)))))
(show (let same ((n 0))
        (if (and (< n 100) (eq? (vector-ref kept n) (nth-symbol n))) (same (+ n 1)) n))) ; prints: 100
(show (list (eq? 's7 (vector-ref kept 7)) (eq? 's7 's8) (symbol->string 's7))) ; prints: (#t #f s7)
