; limit: 2
; stress: 503
(define (show x) (display x) (newline))
(define (nth-symbol n) (string->symbol (string-append "symbol-" (number->string n))))

;; Until the end, nothing but its value keeps this symbol.
(define answer 42)

;; These symbols would fill the limit several times over. One in a thousand is kept.
(define kept
  (let make ((n 0) (countdown 0) (kept '()))
    (cond ((= n 200000) kept)
          ((= countdown 0) (make (+ n 1) 999 (cons (nth-symbol n) kept)))
          (else (nth-symbol n) (make (+ n 1) (- countdown 1) kept)))))

;; A search finds each of them, past the slots of the dead.
(show (let same ((n 199000) (rest kept) (count 0))
        (if (and (pair? rest) (eq? (car rest) (nth-symbol n)))
            (same (- n 1000) (cdr rest) (+ count 1))
            count)))                      ; prints: 200
(show answer)                             ; prints: 42
(show (string=? "a" "a"))                 ; prints: #t
(show (eq? (nth-symbol 1) 'symbol-1))     ; prints: #t
